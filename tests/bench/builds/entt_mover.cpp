// examples/mover.cpp as it would be written on SFML and EnTT. It is compiled for the time that takes.

#include <SFML/Graphics.hpp>
#include <entt/entity/registry.hpp>

struct Position {
    float x = 0;
    float y = 0;
};

int main() {
    sf::RenderWindow window{{800, 450}, "mover"};
    window.setFramerateLimit(60);
    entt::registry registry;
    const entt::entity ball = registry.create();
    registry.emplace<Position>(ball, 400.0F, 225.0F);
    registry.emplace<sf::CircleShape>(ball, 20.0F).setFillColor(sf::Color::Red);

    while (window.isOpen()) {
        for (sf::Event event{}; window.pollEvent(event);) {
            if (event.type == sf::Event::Closed) {
                window.close();
            }
        }
        const float step = (sf::Keyboard::isKeyPressed(sf::Keyboard::Right) ? 4.0F : 0.0F) -
                           (sf::Keyboard::isKeyPressed(sf::Keyboard::Left) ? 4.0F : 0.0F);
        registry.view<Position>().each([step](Position& at) { at.x += step; });

        window.clear();
        registry.view<const Position, sf::CircleShape>().each([&](const Position& at, sf::CircleShape& shape) {
            shape.setPosition(at.x - 20, at.y - 20);
            window.draw(shape);
        });
        window.display();
    }
}
